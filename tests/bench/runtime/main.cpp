// Runs the benchmarks, and ends with their ratios: only figures from one run can be compared.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <string>

namespace {

class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      const auto each = run.counters.find("each");
      if (run.run_type != Run::RT_Iteration || each == run.counters.end()) continue;
      double& best = seconds_.try_emplace(run.run_name.function_name, each->second).first->second;
      best = std::min<double>(best, each->second);
    }
  }

  void Finalize() override {
    std::puts("\nThe best time for each particle, and its ratio to the fused loop's update:");
    const auto fused = seconds_.find("fused/update");
    for (const auto& [name, seconds] : seconds_) {
      std::printf("  %-40s %7.2f ns", name.c_str(), seconds * 1e9);
      if (fused != seconds_.end()) std::printf(" %7.2f x", seconds / fused->second);
      std::puts("");
    }
    if (seconds_.contains("ogre/update") && seconds_.contains("motes/update")) {
      std::printf("Motes updates %.1f times as fast as OGRE.\n", seconds_["ogre/update"] / seconds_["motes/update"]);
    }
  }

 private:
  std::map<std::string, double> seconds_;
};

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::Shutdown();
}
