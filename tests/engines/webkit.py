"""A WebKit browser for WebKitWebDriver, run by the system's Python with a profile's folder as its argument.

WebKitGTK's own MiniBrowser is private under automation, so it has no disk cache and forgets its storage.
"""

import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402

profile = sys.argv[1]
data = WebKit2.WebsiteDataManager(base_data_directory=profile, base_cache_directory=f"{profile}/cache")
data.get_cookie_manager().set_persistent_storage(f"{profile}/cookies", WebKit2.CookiePersistentStorage.SQLITE)
data.set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY, None)
context = WebKit2.WebContext(website_data_manager=data, process_swap_on_cross_site_navigation_enabled=True)


def new_window(**origin):
    view, window = WebKit2.WebView(is_controlled_by_automation=True, **origin), Gtk.Window()
    view.connect("create", lambda opener, _: new_window(related_view=opener))
    view.connect("close", lambda _: window.destroy())
    window.set_default_size(360, 740)
    window.add(view)
    window.show_all()
    return view


def automate(_, session):
    about = WebKit2.ApplicationInfo()
    about.set_name("phone")
    session.set_application_info(about)
    session.connect("create-web-view", lambda _: new_window(web_context=context))
    session.connect("will-close", lambda _: Gtk.main_quit())


context.set_automation_allowed(True)
context.connect("automation-started", automate)
Gtk.main()
