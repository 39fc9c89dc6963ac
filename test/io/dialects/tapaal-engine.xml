<pnml><net id="ComposedModel" type="P/T net">
  <place id="a" name="a" invariant="&lt; inf" initialMarking="2"/>
  <place id="b" initialMarking="0"/><place id="c" initialMarking="0"/>
  <transition id="t" name="t" urgent="false"/>
  <inputArc source="a" target="t" inscription="[0,inf)" weight="2"/>
  <outputArc source="t" target="b" inscription="1"/>
  <inhibitorArc source="b" target="t"><inscription><value>3</value></inscription></inhibitorArc>
  <transportArc source="c" transition="t" target="c" inscription="[0,inf)"/>
</net></pnml>
