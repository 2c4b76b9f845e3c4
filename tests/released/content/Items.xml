<Items>
  <Item id="@blade" slot="rightHand" cost="40"/>
  <Item id="sabre" proto="@blade" name="Sabre">
    <Description>Curved, from Besançon.</Description>
  </Item>
</Items>
