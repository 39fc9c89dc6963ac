<?xml version="1.0" encoding="UTF-8"?>
<pnml>
<net id="a net" type="P/T net">
  <token id="Default" enabled="true" red="0" green="0" blue="0"/>
  <place id="in-box"><name><value>first buffer</value></name><graphics><position x="60" y="120"/></graphics><initialMarking><value>Default,2</value></initialMarking><capacity><value>0</value></capacity></place>
  <place id="1 größe:%"><name><value>1 größe:%</value></name><graphics><position x="180" y="90"/></graphics><toolspecific tool="pnslice" version="1"><annotation>name= at=</annotation></toolspecific><initialMarking><value>Default,0</value></initialMarking><capacity><value>0</value></capacity></place>
  <place id="PLACE"><name><value>PLACE</value></name><graphics><position x="270" y="90"/></graphics><toolspecific tool="pnslice" version="1"><annotation>name= at=</annotation></toolspecific><initialMarking><value>Default,0</value></initialMarking><capacity><value>0</value></capacity></place>
  <transition id="send;"><name><value>send &quot;it&quot;</value></name><graphics><position x="140.5" y="20"/></graphics><toolspecific tool="pnslice" version="1"><annotation>label=out</annotation></toolspecific><orientation><value>0</value></orientation><rate><value>1.0</value></rate><timed><value>false</value></timed><infiniteServer><value>false</value></infiniteServer><priority><value>1</value></priority></transition>
  <transition id="t2"><name><value>t2</value></name><graphics><position x="450" y="90"/></graphics><toolspecific tool="pnslice" version="1"><annotation>name= at=</annotation></toolspecific><orientation><value>0</value></orientation><rate><value>1.0</value></rate><timed><value>false</value></timed><infiniteServer><value>false</value></infiniteServer><priority><value>1</value></priority></transition>
  <arc id="a0" source="in-box" target="send;"><inscription><value>Default,1</value></inscription><arcpath id="" x="60" y="120" curvePoint="false"/><arcpath id="" x="140.5" y="20" curvePoint="false"/><type value="normal"/></arc>
  <arc id="a1" source="send;" target="1 größe:%"><inscription><value>Default,3</value></inscription><arcpath id="" x="140.5" y="20" curvePoint="false"/><arcpath id="" x="180" y="90" curvePoint="false"/><type value="normal"/></arc>
  <arc id="a2" source="1 größe:%" target="t2"><inscription><value>Default,1</value></inscription><arcpath id="" x="180" y="90" curvePoint="false"/><arcpath id="" x="450" y="90" curvePoint="false"/><type value="normal"/></arc>
  <arc id="a3" source="t2" target="PLACE"><inscription><value>Default,1</value></inscription><arcpath id="" x="450" y="90" curvePoint="false"/><arcpath id="" x="270" y="90" curvePoint="false"/><type value="normal"/></arc>
</net>
</pnml>
