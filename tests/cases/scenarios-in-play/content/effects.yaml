mend: {name: Mend, type: healing}
