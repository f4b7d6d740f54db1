"""How a recording travels. The command line and the window both call these steps."""
