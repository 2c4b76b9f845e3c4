<Items>
  <Item>
    <Id>b</Id>
    <Name>Bow
  </Item>
</Items>
