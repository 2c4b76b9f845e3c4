"""Tools built on the compiler: `init` and `serve`."""
