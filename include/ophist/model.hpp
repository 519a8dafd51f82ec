// Models: reading one, looking inside it, checking it, and converting it for an older release.
#pragma once

#include "ophist/fix.hpp"          // IWYU pragma: export
#include "ophist/graph.hpp"        // IWYU pragma: export
#include "ophist/model_check.hpp"  // IWYU pragma: export
#include "ophist/model_file.hpp"   // IWYU pragma: export
#include "ophist/model_ops.hpp"    // IWYU pragma: export
