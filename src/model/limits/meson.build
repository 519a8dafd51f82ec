library_sources += files(
  'condition.cpp',
  'flow.cpp',
  'fusion.cpp',
  'graph_facts.cpp',
  'inference.cpp',
  'kernel_limits.cpp',
  'ranks.cpp',
  'shapes/layers.cpp',
  'shapes/rearranging.cpp',
  'shapes/sources.cpp',
)
