"""Stands in for the desktop's notification service on the session bus, and prints what it is asked to show."""

import json

from gi.repository import Gio, GLib

NAME = "org.freedesktop.Notifications"
ARGUMENTS = "".join(f'<arg type="{kind}"/>' for kind in ["s", "u", "s", "s", "s", "as", "a{sv}", "i"])
NODE = f"""<node><interface name="{NAME}">
<method name="Notify">{ARGUMENTS}<arg type="u" direction="out"/></method>
</interface></node>"""


def notify(_bus, _sender, _path, _interface, _method, arguments, call):
    print(json.dumps({"title": arguments[3], "text": arguments[4]}), flush=True)
    call.return_value(GLib.Variant("(u)", (1,)))


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object("/org/freedesktop/Notifications", Gio.DBusNodeInfo.new_for_xml(NODE).interfaces[0], notify)
Gio.bus_own_name_on_connection(bus, NAME, Gio.BusNameOwnerFlags.NONE, lambda *_: print("ready", flush=True))
GLib.MainLoop().run()
