<Items>
  <Item><Id>a</Id><Name>Salt & Pepper</Name></Item>
</Items>
