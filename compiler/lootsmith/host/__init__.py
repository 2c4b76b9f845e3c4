"""Code that touches the machine: files, remembered results, cores and packaged resources."""
