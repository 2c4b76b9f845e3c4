"""The last stage: a compilation in, the build folder out."""
