<?xml version="1.0" encoding="UTF-8"?>
<property-set xmlns="http://mcc.lip6.fr/">
  <property>
    <id>formula</id>
    <description/>
    <formula><exists-path><finally><conjunction><exists-path><globally><conjunction><integer-le><tokens-count><place>P6</place></tokens-count><integer-constant>0</integer-constant></integer-le><negation><integer-le><integer-sum><tokens-count><place>P6</place></tokens-count><integer-constant>1</integer-constant></integer-sum><integer-constant>0</integer-constant></integer-le></negation></conjunction></globally></exists-path><exists-path><next><negation><integer-le><tokens-count><place>P7</place></tokens-count><integer-constant>0</integer-constant></integer-le></negation></next></exists-path></conjunction></finally></exists-path></formula>
  </property>
</property-set>
