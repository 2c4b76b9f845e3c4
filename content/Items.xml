<?xml version="1.0" encoding="utf-8"?>
<!-- Items written out in XML. The last three inherit from the YAML trees in items/. -->
<Items>
  <Item>
    <Id>armingsword</Id>
    <Name>Arming Sword</Name>
    <Description>The causeway guard's sidearm: straight, plain, and easily mended.</Description>
    <Cost>100</Cost>
    <Tags><Tag>blade</Tag><Tag>metal</Tag></Tags>
    <ItemType>
      <Id>weapon</Id>
      <IsEquipable>Yes</IsEquipable>
      <Handedness>onehanded</Handedness>
    </ItemType>
    <UnidentifiedName>Sword</UnidentifiedName>
    <UnidentifiedDescription>A straight blade under a crust of peat.</UnidentifiedDescription>
    <AssayingValue>8</AssayingValue>
    <Requirements>
      <Attributes>
        <Attribute><Id>strength</Id><Value>10</Value></Attribute>
      </Attributes>
      <Feats>
        <Feat>equipwarriorweapons</Feat>
      </Feats>
    </Requirements>
    <SkillsUsed><Skill>swords</Skill></SkillsUsed>
    <Attributes>
      <Attribute><Id>armorclass</Id><Value>0</Value></Attribute>
      <Attribute><Id>attackbonus</Id><Value>2</Value></Attribute>
      <Attribute><Id>weight</Id><Value>0.5</Value></Attribute>
    </Attributes>
    <OnAttack>
      <Effect>
        <Id>slashingdamage</Id>
        <Percent>55</Percent>
        <Range>short</Range>
        <MinValue>1</MinValue>
        <MaxValue>8</MaxValue>
        <ToHit>
          <Attribute><Id>attackbonus</Id><Value>0</Value></Attribute>
          <Attribute><Id>initiative</Id><Value>-1</Value></Attribute>
        </ToHit>
      </Effect>
      <Effect>
        <Id>piercingdamage</Id>
        <Percent>45</Percent>
        <Range>short</Range>
        <MinValue>1</MinValue>
        <MaxValue>7</MaxValue>
      </Effect>
    </OnAttack>
    <Crafting>
      <IsCraftable>Yes</IsCraftable>
      <Skills>
        <Skill><Id>smithing</Id><Value>15</Value></Skill>
      </Skills>
      <ItemsRequired>
        <Item><Id>ironore</Id><Quantity>3</Quantity><UsedUp>Yes</UsedUp></Item>
        <Item><Id>smithhammer</Id><Quantity>1</Quantity><UsedUp>No</UsedUp></Item>
      </ItemsRequired>
    </Crafting>
  </Item>

  <Item>
    <Id>scrolloflullaby</Id>
    <Name>Scroll of Lullaby</Name>
    <Description>Four lines of a cradle song. Whoever hears the fourth is already asleep.</Description>
    <!-- The price curve of every scroll that has this one as its parent. -->
    <Cost op="calc">floor(SCROLL_PRICE * (crafting.skills.scribing / 10) ** 0.6)</Cost>
    <ItemType>
      <Id>scroll</Id>
      <IsEquipable>No</IsEquipable>
      <IsUsable>Yes</IsUsable>
    </ItemType>
    <UnidentifiedName>Damp Scroll</UnidentifiedName>
    <UnidentifiedDescription>The ink has run, but it looks like verse.</UnidentifiedDescription>
    <AssayingValue>10</AssayingValue>
    <OnUse>
      <UseWhen>Combat</UseWhen>
      <Uses>1</Uses>
      <Effects>
        <Effect>
          <Id>sleep</Id>
          <Group>enemies</Group>
          <Range>short</Range>
          <Target>single</Target>
          <Duration>120</Duration>
          <SavingThrows>
            <Allowed>Yes</Allowed>
            <SaveEffect>negate</SaveEffect>
            <Attribute>willpower</Attribute>
            <Value>15</Value>
          </SavingThrows>
        </Effect>
      </Effects>
    </OnUse>
    <Crafting>
      <IsCraftable>Yes</IsCraftable>
      <Skills>
        <Skill><Id>scribing</Id><Value>10</Value></Skill>
      </Skills>
      <SpellsRequired><Spell>lullaby</Spell></SpellsRequired>
      <ItemsRequired>
        <Item><Id>scroll</Id><UsedUp>Yes</UsedUp></Item>
        <Item><Id>bogink</Id><UsedUp>Yes</UsedUp></Item>
        <Item><Id>quill</Id><UsedUp>No</UsedUp></Item>
      </ItemsRequired>
    </Crafting>
  </Item>

  <Item>
    <Id>reedpipe</Id>
    <Name>Reed Pipe</Name>
    <Description>Every fen child cuts one. Few learn the tune that puts herons to sleep.</Description>
    <Cost>45</Cost>
    <ItemType><Id>instrument</Id><IsUsable>Yes</IsUsable></ItemType>
    <OnUse>
      <UseWhen>Both</UseWhen>
      <UsesPerDay>2</UsesPerDay>
      <Effects>
        <Effect>
          <Id>sleep</Id>
          <Group>enemies</Group>
          <Range>medium</Range>
          <Duration>30</Duration>
          <SavingThrows><Attribute>willpower</Attribute><Value>11</Value></SavingThrows>
        </Effect>
      </Effects>
    </OnUse>
  </Item>

  <Item>
    <Id>wardrum</Id>
    <Name>Eelskin Drum</Name>
    <Description>Beaten at the head of a column, so that nobody strays from the causeway.</Description>
    <Cost>140</Cost>
    <ItemType><Id>instrument</Id><IsUsable>Yes</IsUsable></ItemType>
    <OnUse>
      <UseWhen>Combat</UseWhen>
      <UsesPerDay>1</UsesPerDay>
      <Effects>
        <Effect>
          <Id>might</Id>
          <Group>allies</Group>
          <Range>medium</Range>
          <Target>all</Target>
          <Value>2</Value>
          <Duration>60</Duration>
        </Effect>
      </Effects>
    </OnUse>
  </Item>

  <Item>
    <Id>smithsprimer</Id>
    <Name>The Smith's Primer</Name>
    <Description>Scorched at the corners, and thumbed black at the chapter on quenching.</Description>
    <Cost>180</Cost>
    <ItemType><Id>book</Id><IsUsable>Yes</IsUsable></ItemType>
    <OnUse>
      <UseWhen>Non-combat</UseWhen>
      <Uses>1</Uses>
      <Effects>
        <Effect><Id>smithlore</Id><Range>self</Range><Value>5</Value><Duration>Permanent</Duration></Effect>
      </Effects>
    </OnUse>
  </Item>

  <Item>
    <Id>fenherbal</Id>
    <Name>A Fen Herbal</Name>
    <Description>Two hundred plants, drawn from life. A third of them are marked "never again".</Description>
    <Cost>120</Cost>
    <ItemType><Id>book</Id><IsEquipable>Yes</IsEquipable><Slot>leftHand</Slot></ItemType>
    <Skills>
      <Skill><Id>alchemy</Id><Value>10</Value></Skill>
    </Skills>
  </Item>

  <Item>
    <Id>guardsword</Id>
    <Proto>@sword</Proto>
    <Name>Captain's Sword</Name>
    <Description>An arming sword with the causeway's lamp stamped on its pommel.</Description>
    <Cost op="mod">+20%</Cost>
    <Tags op="add"><Tag>guard</Tag></Tags>
  </Item>

  <Item>
    <Id>guardhelm</Id>
    <Proto>kettlehat</Proto>
    <Name>Guard's Kettle Hat</Name>
    <Description>The wide brim is for the ash, more than for arrows.</Description>
    <Cost op="mod">15</Cost>
    <Tags op="add"><Tag>guard</Tag></Tags>
  </Item>

  <Item>
    <Id>peatspade</Id>
    <Proto>@weapon</Proto>
    <Name>Peat Spade</Name>
    <Description>Sharpened for turf. It has settled a good many arguments as well.</Description>
    <Icon>axe.svg</Icon>
    <Cost>12</Cost>
    <SkillsUsed><Skill>axes</Skill></SkillsUsed>
    <OnAttack>
      <Effect><Id>bluntdamage</Id><Range>short</Range><MinValue>1</MinValue><MaxValue>4</MaxValue></Effect>
    </OnAttack>
  </Item>
</Items>
