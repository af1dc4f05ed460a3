"""A small window from which the files on the command line can be dragged, as from a file manager.

It prints each stage of the drag, so that a test can follow it without guessing at times.
"""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, GLib, Gtk

URIS = [Path(name).resolve().as_uri() for name in sys.argv[1:]]


def say(stage):
    print(stage, flush=True)


def report_acceptance(context):
    if context.get_selected_action():
        say("accepted")
        return GLib.SOURCE_REMOVE
    return GLib.SOURCE_CONTINUE


def begin(_, context):
    say("begun")
    GLib.timeout_add(20, report_acceptance, context)


window = Gtk.Window(type=Gtk.WindowType.POPUP)
window.set_default_size(100, 100)
window.move(0, 0)
window.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
window.drag_source_add_uri_targets()
window.connect("map-event", lambda *_: say("ready"))
window.connect("drag-begin", begin)
window.connect("drag-data-get", lambda _, __, data, *___: data.set_uris(URIS))
window.connect("drag-end", lambda *_: say("ended"))
window.show_all()
Gtk.main()
