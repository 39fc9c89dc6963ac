// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/embedded_checker.hpp>
#include <pnslice/check/state_space.hpp>
#include <pnslice/core/firing.hpp>
#include <pnslice/core/lookup.hpp>
#include <pnslice/core/version.hpp>
#include <pnslice/graph/bipartite_adaptor.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/graph/indexed_net.hpp>
#include <pnslice/graph/net_builder.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/graph/subnet_graph.hpp>
#include <pnslice/graph/subnet_view.hpp>
#include <pnslice/io/dot.hpp>
#include <pnslice/io/property_set.hpp>
#include <pnslice/io/read.hpp>
#include <pnslice/io/write.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/slice/batch.hpp>
#include <pnslice/slice/closures.hpp>
#include <pnslice/slice/dependency_graph.hpp>
#include <pnslice/slice/explain.hpp>
#include <pnslice/slice/registry.hpp>
#include <pnslice/slice/sequence_slicer.hpp>
#include <pnslice/workflow/check_sliced.hpp>
#include <pnslice/workflow/state_space_export.hpp>
