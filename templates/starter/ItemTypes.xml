<?xml version="1.0" encoding="utf-8"?>
<?xml-model href="../.lootsmith/itemTypes.xsd"?>
<ItemTypes>
  <ItemType>
    <Id>weapon</Id>
    <Name>Weapon</Name>
  </ItemType>
  <ItemType>
    <Id>misc</Id>
    <Name>Goods</Name>
  </ItemType>
</ItemTypes>
