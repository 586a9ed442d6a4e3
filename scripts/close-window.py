#!/usr/bin/python3
"""Asks the X11 window with the given id to close, as the button in its title bar does."""

import sys

from Xlib import X, display
from Xlib.protocol.event import ClientMessage

screen = display.Display()
window = screen.create_resource_object("window", int(sys.argv[1]))
request = [screen.intern_atom("WM_DELETE_WINDOW"), X.CurrentTime, 0, 0, 0]
window.send_event(ClientMessage(window=window, client_type=screen.intern_atom("WM_PROTOCOLS"), data=(32, request)))
screen.sync()
