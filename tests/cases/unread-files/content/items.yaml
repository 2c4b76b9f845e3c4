axe: {name: Axe}
