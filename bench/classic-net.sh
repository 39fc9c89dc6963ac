#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# Prints a classic benchmark net in Tina's format: N dining philosophers who take either fork first,
# or the Kanban system or the flexible manufacturing system of Ciardo and others with N tokens.
# Usage: bench/classic-net.sh philosophers|kanban|fms N
set -euo pipefail
n=${2:?give a net and a size}

philosophers() {
  for ((i = 0; i < n; ++i)); do
    local left=fork$i right=fork$(((i + 1) % n))
    echo "pl think$i (1) pl $left (1)"
    echo "tr left$i think$i $left -> has_left$i tr then_right$i has_left$i $right -> eat$i"
    echo "tr right$i think$i $right -> has_right$i tr then_left$i has_right$i $left -> eat$i"
    echo "tr finish$i eat$i -> think$i $left $right"
  done
}

kanban() {
  for i in 1 2 3 4; do
    echo "pl cards$i ($n) tr ok$i work$i -> out$i"
    echo "tr redo$i work$i -> faulty$i tr back$i faulty$i -> work$i"
  done
  echo "tr enter cards1 -> work1 tr leave out4 -> cards4"
  echo "tr split out1 cards2 cards3 -> cards1 work2 work3"
  echo "tr merge out2 out3 cards4 -> cards2 cards3 work4"
}

fms() {
  echo "pl M1 (3) pl M2 (1) pl M3 (2) pl P3 ($n)"
  for i in 1 2; do
    echo "pl P$i ($n) tr start$i P$i -> queue$i tr load$i queue$i M$i -> busy$i"
    echo "tr unload$i busy$i -> done$i M$i tr pick$i done$i -> paired$i"
    echo "tr end$i done$i -> shipped$i tr ship$i shipped$i -> P$i"
  done
  echo "tr join paired1 paired2 -> P12 tr start12 P12 -> queue12 tr load12 queue12 M3 -> busy12"
  echo "tr unload12 busy12 -> shipped12 M3 tr ship12 shipped12 -> P1 P2"
  echo "tr start3 P3 -> queue3 tr work3 queue3 M2 -> shipped3 M2 tr ship3 shipped3 -> P3"
}

case $1 in
  philosophers | kanban | fms) "$1" ;;
  *) echo "unknown net: $1" >&2 && exit 2 ;;
esac
