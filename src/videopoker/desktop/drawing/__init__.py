"""The parts of the window, drawn with Pillow. No module here imports tkinter."""
