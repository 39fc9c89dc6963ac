<property-set>
<property><id>LTLCardinality</id><formula><all-paths><until><before><deadlock/></before><reach><next><is-fireable><transition>t</transition></is-fireable></next></reach></until></all-paths></formula></property>
<property><id>b</id><formula><exists-path><finally><implication><not><true/></not><integer-le><integer-difference><tokens-count><place>p</place></tokens-count></integer-difference><integer-product><integer-constant>-3</integer-constant><integer-sum><tokens-count><place>12</place></tokens-count></integer-sum></integer-product></integer-le></implication></finally></exists-path></formula></property>
<property><id>c</id><formula><place-bound><place>q-1</place></place-bound></formula></property>
<property><id>d</id><formula><invariant><equivalence><k-safe><integer-constant>1</integer-constant></k-safe><or><liveness/><stable-marking/></or></equivalence></invariant></formula></property>
</property-set>
