// Runs the benchmarks, and ends with their ratios: only figures from one run can be compared.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

namespace {

/// A benchmark that has the counter "each" is listed. Its label names the one that it is compared with.
class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      const auto each = run.counters.find("each");
      if (run.run_type != Run::RT_Iteration || each == run.counters.end()) continue;
      Best& best = best_.try_emplace(run.run_name.function_name, Best{each->second, run.report_label}).first->second;
      best.seconds = std::min<double>(best.seconds, each->second);
    }
  }

  void Finalize() override {
    std::puts("\nThe best time for each particle or cell:");
    for (const auto& [name, best] : best_) {
      std::printf("  %-52s %9.3f ns", name.c_str(), best.seconds * 1e9);
      if (const auto other = best_.find(best.comparedWith); other != best_.end()) {
        std::printf(" %8.3f x %s", best.seconds / other->second.seconds, other->first.c_str());
      }
      std::puts("");
    }
  }

 private:
  struct Best {
    double seconds;
    std::string comparedWith;
  };

  std::map<std::string, Best> best_;
};

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
}
