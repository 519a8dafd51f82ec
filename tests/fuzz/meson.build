fuzz_targets = ['reader', 'edit', 'structs', 'ops', 'source', 'snapshot', 'model', 'log']
if protobuf_dep.found()
  fuzz_targets += 'differential'
endif

foreach name : fuzz_targets
  executable(
    'fuzz-' + name,
    ['entry.cpp', name + '.cpp'],
    include_directories: [private_includes, include_directories('..')],
    dependencies: [ophist_catalog_dep, name == 'differential' ? peer_dep : []],
    link_args: '-fsanitize=fuzzer',
  )
endforeach
