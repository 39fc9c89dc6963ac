// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/firing.hpp>
#include <pnslice/core/lookup.hpp>
#include <pnslice/core/token_sum.hpp>
#include <pnslice/core/version.hpp>
#include <pnslice/graph/bipartite_adaptor.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/graph/indexed_net.hpp>
#include <pnslice/graph/net_builder.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/graph/subnet_graph.hpp>
#include <pnslice/graph/subnet_view.hpp>
#include <pnslice/io/dot.hpp>
#include <pnslice/io/read.hpp>
#include <pnslice/io/write.hpp>
#include <pnslice/slice/batch.hpp>
#include <pnslice/slice/closures.hpp>
#include <pnslice/slice/dependency_graph.hpp>
#include <pnslice/slice/explain.hpp>
#include <pnslice/slice/registry.hpp>
#include <pnslice/slice/sequence_slicer.hpp>
