// Who defines the ops that people most often find missing from a build of TensorFlow.
#include <algorithm>
#include <string_view>

#include "base/strings.hpp"
#include "ophist/model_ops.hpp"

namespace ophist {
namespace {

// `names` has spaces between them. One that ends in `*` stands for all that start so.
bool is_among_op_names(std::string_view op, std::string_view names) {
  while (!names.empty()) {
    const std::string_view name = names.substr(0, names.find(' '));
    const bool is_prefix = name.back() == '*';
    if (is_prefix ? detail::starts_with(op, name.substr(0, name.size() - 1)) : op == name) {
      return true;
    }
    names.remove_prefix(std::min(names.size(), name.size() + 1));
  }
  return false;
}

}  // namespace

std::string_view likely_source(std::string_view op) noexcept {
  struct Library {
    std::string_view name;
    std::string_view ops;
  };
  // It is not static, so that a program that never asks has no pointers to set up at its start.
  const Library libraries[] = {
      {"TensorRT (TF-TRT), which only builds for NVIDIA GPUs have",
       "TRTEngineOp CreateTRTResourceHandle InitializeTRTResource SerializeTRTResource "
       "GetCalibrationDataOp TRTCalibOp"},
      {"TensorFlow Text (tensorflow-text)",
       "TFText>* Sentencepiece* TFSentencepiece* Wordpiece* FastWordpiece* FastBertNormalize "
       "CaseFoldUTF8 NormalizeUTF8* FindSourceOffsets RegexSplitWithOffsets WhitespaceTokenize* "
       "UnicodeScriptTokenize* SentenceFragments* SplitMergeTokenize* TokenizerFromLogits "
       "ConstrainedSequence MaxSpanningTree RougeL"},
      {"TensorFlow Addons (tensorflow-addons)", "Addons>*"},
      {"TensorFlow IO (tensorflow-io)", "IO>* Io>*"},
      {"TensorFlow Decision Forests (tensorflow-decision-forests)", "SimpleML*"},
      {"Horovod (horovod)", "Horovod*"},
      {"TensorFlow Recommenders Addons (tensorflow-recommenders-addons)", "TFRA>*"},
      {"ScaNN (scann)", "Scann>*"},
      {"TensorFlow Quantum (tensorflow-quantum)", "Tfq*"},
      {"TensorFlow Lite, whose interpreter alone has it", "TFLite*"},
      {"tf.contrib, which TensorFlow 2 dropped",
       "GatherTree ImageProjectiveTransform ImageConnectedComponents AdjustHsvInYiq BipartiteMatch "
       "EuclideanDistanceTransform SingleImageRandomDotStereograms Resampler ResamplerGrad "
       "SparseFeatureCross* FusedConv2DBiasActivation PeriodicResample* ReduceSlice* "
       "HyperplaneLSHProbes MaskedMatmul WALS* SkipGramGenerateCandidates DecodeLibsvm "
       "DecodeAudio* EncodeAudio* DecodeVideo ZeroInitializer ZeroVarInitializer "
       "BytesInUse BytesLimit MaxBytesInUse ObtainNext ReinterpretStringToFloat ScatterAddNdim "
       "DecisionTreeResourceHandleOp TreePredictionsV4 TreeSize TreeSerialize TreeDeserialize "
       "TreeIsInitializedOp TreeEnsemble* DecisionTreeEnsemble* TraverseTreeV4 UpdateModelV4 "
       "ProcessInputV4 GrowTreeV4 FinalizeTree "
       "FertileStats* CreateFertileStatsVariable CreateTreeVariable FeatureUsageCounts "
       "GradientTrees* CreateTreeEnsembleVariable GrowTreeEnsemble CenterTreeEnsembleBias "
       "QuantileAccumulator* QuantileBuckets Quantiles CreateQuantileAccumulator StatsAccumulator* "
       "CreateStatsAccumulator* "
       "BucketizeWithInputBoundaries Bigtable* BigQueryReader GenerateBigQueryReaderPartitions "
       "KafkaDataset KinesisDataset IgniteDataset SequenceFileDataset Rpc TryRpc"},
  };
  for (const Library& library : libraries) {
    if (is_among_op_names(op, library.ops)) return library.name;
  }
  return {};
}

}  // namespace ophist
