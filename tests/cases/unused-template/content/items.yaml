sword: {name: Sword}
