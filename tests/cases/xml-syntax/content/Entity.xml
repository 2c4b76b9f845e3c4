<!DOCTYPE Items [<!ENTITY x "y">]>
<Items/>
