<pnml><net id="Net-One" type="P/T net">
  <place id="p"><initialMarking><value>2</value><graphics><offset x="0.0" y="0.0"/></graphics></initialMarking></place>
  <transition id="t"><rate><value>2.0</value></rate><timed><value>true</value></timed></transition>
  <transition id="u"><orientation><value>90</value></orientation><timed><value>false</value></timed></transition>
  <arc id="p to t" source="p" target="t"><graphics/><inscription><value>2</value><graphics/></inscription></arc>
  <arc id="u to p" source="u" target="p"><arcpath id="000" x="1" y="2" curvePoint="false"/></arc>
</net></pnml>
