"""`raw`, `ops` and the archive as one ZIP, and a warehouse made anew from one."""
