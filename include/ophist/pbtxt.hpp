// Protobuf text format with no schema: a pull reader, a document, an editor and a writer.
// Nothing here knows of TensorFlow.
#pragma once

#include "ophist/pbtxt/document.hpp"
#include "ophist/pbtxt/editor.hpp"
#include "ophist/pbtxt/format.hpp"
#include "ophist/pbtxt/reader.hpp"
#include "ophist/pbtxt/scalar.hpp"
#include "ophist/pbtxt/writer.hpp"
