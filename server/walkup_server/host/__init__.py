"""Where the rules meet time and the network: sessions, live runs and the web server."""
