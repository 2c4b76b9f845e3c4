<Items>
  <Item>
    <Id>axe</Id>
    <Name>Axe</Name>
    <Cost>1</Cost>
    <Cost>2</Cost>
  </Item>
</Items>
