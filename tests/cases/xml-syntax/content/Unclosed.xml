<Items>
  <Item><Id>c</Id></Item>
