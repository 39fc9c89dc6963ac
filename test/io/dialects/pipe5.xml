<pnml><net>
  <token id="Default" red="0" green="0" blue="0"/>
  <place id="p"><capacity><value>0</value></capacity><initialMarking><value>Default,1</value></initialMarking></place>
  <place id="q"><capacity><value>1</value></capacity><initialMarking><value></value></initialMarking></place>
  <transition id="t"><priority><value>1</value></priority></transition>
  <transition id="u"><priority><value>2</value></priority></transition>
  <arc source="p" target="t"><type value="normal"/><inscription><value>Default,1</value></inscription></arc>
  <arc source="t" target="q"><tagged>false</tagged></arc>
  <arc source="p" target="u"><inscription/><type value="inhibitor"/></arc>
</net></pnml>
