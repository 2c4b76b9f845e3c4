<Items>
  <Item>
    <Id>axe</Id>
    <Name>Axe</Name> sharp
    <Description>A <b>big</b> axe</Description>
    <Cost op="modify">5</Cost>
    <Tags><Label>heavy</Label></Tags>
    <OnAttack>
      <Id>slash</Id>
      <MinValue>1</MinValue>
    </OnAttack>
  </Item>
  <Item><Name>Nameless</Name></Item>
  <Weapon><Id>bow</Id><Name>Bow</Name></Weapon>
</Items>
