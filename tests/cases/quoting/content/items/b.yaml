b:
  description: "Hi," he said
