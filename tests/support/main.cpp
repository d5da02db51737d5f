#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <ostream>
#include <vector>

#include "support/shared_folder.hpp"

namespace {

/// doctest's console report, followed by the names of the skipped cases and one line of totals.
class SummaryReporter : public doctest::ConsoleReporter {
public:
    using ConsoleReporter::ConsoleReporter;

    void test_case_skipped(const doctest::TestCaseData& test) override {
        if (test.m_skip && !opt.no_skip) {  // The others were only filtered out.
            skipped_.push_back(test.m_name);
        }
    }

    void test_run_end(const doctest::TestRunStats& stats) override {
        ConsoleReporter::test_run_end(stats);
        if (!skipped_.empty()) {
            s << "Skipped for want of the data in " << rr::test::shared_path("").string()
              << " (RETRORASTER_SHARED names another folder):\n";
        }
        for (const char* name : skipped_) {
            s << "  " << name << '\n';
        }
        s << stats.numTestCasesPassingFilters - stats.numTestCasesFailed << " passed, "
          << stats.numTestCasesFailed << " failed, " << skipped_.size() << " skipped\n";
    }

private:
    std::vector<const char*> skipped_;
};

}  // namespace

REGISTER_REPORTER("summary", 0, SummaryReporter);

int main(int argc, char** argv) {
    doctest::Context context;
    context.addFilter("reporters", "summary");
    context.applyCommandLine(argc, argv);
    return context.run();
}
