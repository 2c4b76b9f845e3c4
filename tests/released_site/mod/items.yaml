index: {name: Index Card, type: gear}
CON: {name: Con}
Sabre: {name: Other Sabre}
"épée fine": {name: Fine Épée, proto: "@blade", type: gear}
