library_sources += files(
  'condition.cpp',
  'flow.cpp',
  'fusion.cpp',
  'graph_facts.cpp',
  'inference.cpp',
  'kernel_limits.cpp',
  'shape_rules.cpp',
)
