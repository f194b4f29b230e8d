# Many edits to farm.ast at once.
s/{ wheat, beet, kale }/{ kale, wheat, rye }/
s/weight: int = 1, at: ivec2/at: vec2, weight: float = 2, is_read: bool/
s/Note\[2\]/Note[3]/
s/Plant = 12/Plant = 4/
s/checkpoint = 3/checkpoint = 2/
s/^  entity south.*//
s/^  entity north.*/  entity east = Gate(sign: "East")\n&/
s/? north : south/? north : east/
s/^  entity cleo/  entity dora = Hen(friend: bea)\n&/
s/Too many bugs/Bugs/
