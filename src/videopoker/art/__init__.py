"""The pictures and sounds that the window and the browser share."""
