<?xml version="1.0" encoding="utf-8"?>
<?xml-model href="../.lootsmith/items.xsd"?>
<Items>
  <Item>
    <Id>ironore</Id>
    <Name>Iron Ore</Name>
    <ItemType><Id>misc</Id></ItemType>
    <Cost>20</Cost>
  </Item>
  <Item>
    <Id>hammer</Id>
    <Name>Hammer</Name>
    <ItemType><Id>misc</Id></ItemType>
    <Cost>15</Cost>
  </Item>
</Items>
