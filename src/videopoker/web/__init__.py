"""The browser view of ``play.application``; the only package that imports Flask."""
