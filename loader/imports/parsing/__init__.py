"""From a reader's rows to a staged table, with our columns and each value in one spelling."""
