"""A studio's own rules, from the Python files that `--plugin` names. Nothing in the content can name one."""
