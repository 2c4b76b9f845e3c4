"{m}-c":
  name: {m.name}
