<Items>
  <Item id="pike" name="Pike">
    <Item id="lance" name="Lance"/>
  </Item>
  <Item id="bill" name="Bill"><Tags>long, hooked</Tags><Tag>old</Tag></Item>
</Items>
