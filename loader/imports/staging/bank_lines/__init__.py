"""Works out what a bank statement's figures mean, by the reading under which its balance runs."""
