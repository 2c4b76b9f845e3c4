<Mobs>
  <Mob id="rat" size="smal" flies="Yes">
    <Name>Rat</Name>
    <Level>100</Level>
    <Health>lots</Health>
    <Colour>grey</Colour>
  </Mob>
  <Mob id="bat" szie="small">
    <Nmae>Bat</Nmae>
    <Wings>2</Wings>
    <Health>0</Health>
  </Mob>
  <Mob id="cat">
    <Level>2</Level>
    <Name>Cat</Name>
    <Health>9</Health>
    <Leader>tiger</Leader>
  </Mob>
  <Mob id="ox" size="large">
    <Name>tiger</Name>
    <Level>9</Level>
    <Health>5</Health>
  </Mob>
  <Mob id="ox" size="large">
    <Name>Ox</Name>
    <Level>9</Level>
    <Health>50</Health>
  </Mob>
</Mobs>
