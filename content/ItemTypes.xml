<?xml version="1.0" encoding="utf-8"?>
<ItemTypes>
  <ItemType>
    <Id>weapon</Id>
    <Name>Weapon</Name>
    <Description>Blades, hafts and bows.</Description>
    <Icon>weapon.svg</Icon>
    <Slots><Slot>rightHand</Slot><Slot>leftHand</Slot></Slots>
  </ItemType>
  <ItemType>
    <Id>body</Id>
    <Name>Body Armor</Name>
    <Description>Worn on the chest, from quilted linen to plate.</Description>
    <Icon>body.svg</Icon>
  </ItemType>
  <ItemType>
    <Id>helmet</Id>
    <Name>Helmet</Name>
    <Description>Hoods, caps and helms.</Description>
    <Icon>helmet.svg</Icon>
    <Slots><Slot>head</Slot></Slots>
  </ItemType>
  <ItemType>
    <Id>hand</Id>
    <Name>Gloves</Name>
    <Description>Worn on the hands.</Description>
    <Icon>hand.svg</Icon>
    <Slots><Slot>hands</Slot></Slots>
  </ItemType>
  <ItemType>
    <Id>foot</Id>
    <Name>Boots</Name>
    <Description>Nobody crosses the fen barefoot twice.</Description>
    <Icon>foot.svg</Icon>
    <Slots><Slot>feet</Slot></Slots>
  </ItemType>
  <ItemType>
    <Id>ring</Id>
    <Name>Ring</Name>
    <Description>One for each hand.</Description>
    <Icon>ring.svg</Icon>
    <Slots><Slot>leftRing</Slot><Slot>rightRing</Slot></Slots>
  </ItemType>
  <ItemType>
    <Id>amulet</Id>
    <Name>Amulet</Name>
    <Description>Charms worn at the neck.</Description>
    <Icon>amulet.svg</Icon>
    <Slots><Slot>neck</Slot></Slots>
  </ItemType>
  <ItemType>
    <Id>belt</Id>
    <Name>Belt</Name>
    <Description>Belts, sashes and girdles.</Description>
    <Icon>belt.svg</Icon>
  </ItemType>
  <ItemType>
    <Id>cloak</Id>
    <Name>Cloak</Name>
    <Description>Keeps off the rain and the falling ash.</Description>
    <Icon>cloak.svg</Icon>
  </ItemType>
  <ItemType>
    <Id>potion</Id>
    <Name>Potion</Name>
    <Description>Drunk once, and gone.</Description>
    <Icon>potion.svg</Icon>
  </ItemType>
  <ItemType>
    <Id>scroll</Id>
    <Name>Scroll</Name>
    <Description>Read aloud to cast its spell, or studied to learn it.</Description>
    <Icon>scroll.svg</Icon>
  </ItemType>
  <ItemType>
    <Id>book</Id>
    <Name>Book</Name>
    <Description>Lore that makes its reader better at a craft.</Description>
    <Icon>book.svg</Icon>
  </ItemType>
  <ItemType>
    <Id>instrument</Id>
    <Name>Instrument</Name>
    <Description>Music carries a long way over water.</Description>
    <Icon>instrument.svg</Icon>
  </ItemType>
  <ItemType>
    <Id>misc</Id>
    <Name>Goods</Name>
    <Description>Materials, tools and everything else.</Description>
    <Icon>misc.svg</Icon>
  </ItemType>
</ItemTypes>
