#include <nlohmann/json.hpp>

#include <QProcess>

#include "core/audio/wav_writer.h"
#include "tests/support/sandbox.h"
#include "tests/support/signals.h"

namespace isogloss::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// Runs the real program, with no display.
class Commands : public Sandbox {
 protected:
  struct Outcome {
    int status = 0;
    std::string output;
    std::string errors;
  };

  Commands() {
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) set_environment(name, "");
  }

  Outcome run(const QString& arguments) const {
    QProcess process;
    process.setWorkingDirectory(at("").c_str());
    process.start(ISOGLOSS_PROGRAM, QProcess::splitCommand(arguments));
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
  }

  json ask(const QString& arguments) const {
    const Outcome outcome = run(arguments + " --json");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return json::parse(outcome.output);
  }
};

TEST_F(Commands, AuditKeepsItsContractAndTrainingFlagsItsScore) {
  write_glide_corpus(at("audio"), {.speakers_per_class = 10, .seconds = 2});
  std::string table = "file,fieldworker\n";
  for (int speaker = 1; speaker <= 10; ++speaker)
    table += "rising-" + std::to_string(speaker) + "-1.wav,Ann\nfalling-" + std::to_string(speaker) + "-1.wav,Bo\n";
  write("workers.csv", table);
  ask("import p.isogloss audio --table audio/labels.csv");
  ask("import p.isogloss --table workers.csv");
  EXPECT_THAT(run("train p.isogloss --label tune --model mfcc-cnn --folds 2 --epochs 1").output,
              HasSubstr("field: fieldworker [suspicious]"));
  const json checks = ask("audit p.isogloss --run 1 --no-training")["checks"];
  for (const json& check : checks) {
    EXPECT_TRUE(check["suspicious"].is_boolean() && check["score"].is_number() && check["explanation"].is_string());
  }
  EXPECT_EQ(checks.at(0)["name"], "non-speech");
  EXPECT_EQ(ask("runs p.isogloss")[0]["checks"], checks);
  EXPECT_EQ(run("audit p.isogloss --run 2").status, 1);
}

TEST_F(Commands, DistanceKeepsItsContract) {
  write_glide_corpus(at("audio"), {.speakers_per_class = 2, .seconds = 2});
  ask("import p.isogloss audio");
  const json rows = ask("distance p.isogloss --to falling-1-1,falling-2-1 --model mfcc");
  ASSERT_EQ(rows.size(), 4U);
  EXPECT_EQ(rows[0]["name"], "falling-1-1");
  EXPECT_GT(rows[0]["distance"].get<double>(), 0);
  EXPECT_EQ(run("distance p.isogloss --to nobody --model mfcc").status, 1);
  EXPECT_EQ(run("distance p.isogloss --to falling-1-1 --model tdnn").status, 2);
}

TEST_F(Commands, PlacesAreLocatedLabelledByRegionAndMapped) {
  const json places = ask(R"(locate "['Ewell', 'Smith Island', 'Maryland']" "Jasper, AL" Xyzzy)");
  ASSERT_EQ(places.size(), 3U);
  EXPECT_EQ(places[0]["precision"], "state");
  EXPECT_EQ(places[1]["country"], "US");
  EXPECT_NEAR(places[1]["latitude"].get<double>(), 33.83, 0.01);
  EXPECT_TRUE(places[2]["latitude"].is_null());

  write("first.csv", "file,place\na.wav,\"Jasper, AL\"\n");
  ask("import p.isogloss --table first.csv --file-column file --place-column place");
  ask("regions p.isogloss --ready-made us-census --out census.kml");
  write("later.csv", "file,place\nb.wav,Oregon\n");
  ask("import p.isogloss --table later.csv --file-column file --place-column place");
  const json list = ask("list p.isogloss");
  EXPECT_EQ(list[0]["fields"]["region"], "South");
  EXPECT_EQ(list[1]["fields"]["region"], "West");
  ask("map p.isogloss --by region --out map.svg");
  EXPECT_THAT(read_file(at("map.svg")), testing::AllOf(HasSubstr("South (1)"), HasSubstr("GeoNames")));
}

TEST_F(Commands, AnyFileNameImportsListsAndExports) {
  unsigned seed = 0;
  for (const char* name :
       {"caf\xE9.wav", "caf\xE8.wav", "=1+1.wav", " .wav", "a\"b,\nc.wav", "back\\slash.wav", "100%.wav"})
    write_wav(at("audio") / name, noise(0.1, 0.3F, ++seed), kRate);
  write("audio/broken\xFF.wav", "");
  const json imported = ask("import p.isogloss audio");
  EXPECT_EQ(std::tuple(imported["added"], imported["skipped"].size()), std::tuple(7, 1));
  std::set<std::string> names;
  std::string uris;
  for (const json& item : ask("list p.isogloss")) {
    names.insert(item["name"].get<std::string>());
    uris += item.value("uri", "");
  }
  EXPECT_EQ(names.size(), 7U);
  EXPECT_THAT(uris, HasSubstr("/caf%E9.wav"));
  EXPECT_EQ(ask("export p.isogloss --out t.csv")["rows"], 7);
  EXPECT_THAT(read_file(at("t.csv")), HasSubstr("\"'=1+1\""));
}

TEST_F(Commands, RowsWithoutAudioAreListedAndTheirSlipsMerged) {
  write("t.csv", "file,sex,born\na,female,Oslo\nb,female,Oslo\nc,female,Oslo\nd,famale,Oslo\n");
  const json imported = ask("import p.isogloss --table t.csv --place-column born");
  EXPECT_EQ(std::tuple(imported["rows_kept"], imported["place_column"]), std::tuple(4, "born"));
  EXPECT_EQ(ask("merge-labels p.isogloss")[0]["from"], "famale");
  EXPECT_EQ(ask("list p.isogloss")[3]["fields"]["sex"], "famale");
  ask("merge-labels p.isogloss --apply");
  const json last = ask("list p.isogloss")[3];
  EXPECT_EQ(last["fields"]["sex"], "female");
  EXPECT_TRUE(last["path"].is_null());
}

TEST_F(Commands, ImportListTrainAndPredictKeepTheirContract) {
  write_glide_corpus(at("audio"), {.speakers_per_class = 4, .takes = 2, .seconds = 2});
  write("audio/empty.wav", "");
  const json imported = ask("import p.isogloss audio --table audio/labels.csv");
  EXPECT_EQ(imported["added"], 16);
  EXPECT_EQ(imported["rows_matched"], 16);
  EXPECT_EQ(imported["rows_unmatched"], 0);
  EXPECT_EQ(imported["skipped"], json::array({{{"path", at("audio/empty.wav")}, {"reason", "the file is empty"}}}));

  const json first = ask("list p.isogloss")[0];
  EXPECT_EQ(first["name"], "falling-1-1");
  EXPECT_EQ(first["path"], at("audio/falling-1-1.wav").string());
  EXPECT_EQ(first["seconds"], 2.0);
  EXPECT_EQ(first["speaker"], "falling-1");
  EXPECT_EQ(first["fields"]["tune"], "falling");

  const json trained =
      ask("train p.isogloss --label tune --model mfcc-cnn --classes rising,falling --folds 2 --epochs 3 --seed 4");
  for (const char* key : {"run", "accuracy", "balanced_accuracy", "macro_f1", "weighted_f1", "majority_accuracy",
                          "p_value", "parameters", "chunks_trained", "training_chunks_per_second"}) {
    EXPECT_TRUE(trained.at(key).is_number()) << key;
  }
  EXPECT_EQ(trained["classes"], json::array({"falling", "rising"}));
  EXPECT_LE(trained["macro_f1_interval"][0], trained["macro_f1_interval"][1]);
  EXPECT_EQ(trained["better_than_chance"], trained["p_value"] < 0.05);
  std::vector<std::vector<int>> counted(2, std::vector<int>(2));
  for (const json& item : trained["predictions"])
    ++counted[item["truth"] == "rising" ? 1 : 0][item["predicted"] == "rising" ? 1 : 0];
  EXPECT_EQ(trained["confusion"], json(counted));
  EXPECT_EQ(trained["predictions"].size(), 16U);
  EXPECT_EQ(ask("runs p.isogloss"), json::array({trained}));
  EXPECT_THAT(run("runs p.isogloss").output, HasSubstr("mfcc-cnn"));

  const json predicted = ask("predict p.isogloss audio/rising-1-1.wav --run 1")[0];
  EXPECT_EQ(predicted["name"], "rising-1-1");
  EXPECT_GE(predicted["probabilities"][predicted["predicted"].get<std::string>()], 0.5);
  EXPECT_TRUE(ask("disputes p.isogloss --run 1").is_array());
}

TEST_F(Commands, SweepsAreSavedRunComparedAndDrawnWithoutADisplay) {
  make_glide_project(at(""), {.speakers_per_class = 5, .seconds = 2});
  const QString sweep = "sweep study.isogloss --label tune --epochs 2 --preset dare --folds 2 --vary batch-size=4,8 ";
  ask(sweep + "--save-request request.json");
  EXPECT_TRUE(ask("runs study.isogloss").empty());
  const json request = json::parse(read_file(at("request.json")))["request"];
  EXPECT_EQ(std::tuple(request["model"], request["epochs"], request["balance"]), std::tuple("mfcc-cnn", 2, false));

  const json done = ask("run study.isogloss request.json");
  ASSERT_EQ(done["trials"].size(), 2U);
  EXPECT_EQ(ask(sweep + "--chart chart.svg"), done);
  EXPECT_EQ(ask("sweep study.isogloss"), done);
  EXPECT_THAT(read_file(at("chart.svg")), HasSubstr("batch-size"));

  const json comparison = ask("compare study.isogloss 1 2 --chart difference.png");
  EXPECT_DOUBLE_EQ(comparison["macro_f1"]["difference"], done["trials"][1]["run"]["macro_f1"].get<double>() -
                                                             done["trials"][0]["run"]["macro_f1"].get<double>());
  EXPECT_EQ(ask("scores study.isogloss --run 1 --per speaker")["speakers"], 10);
  EXPECT_EQ(ask("scores study.isogloss --run 1 --by tune").size(), 2U);
  EXPECT_EQ(ask("background study.isogloss")[0]["kept"], true);
  ask("figure study.isogloss --run 1 --kind loss --out loss.csv");
  EXPECT_THAT(read_file(at("loss.csv")), HasSubstr("2,\"training\",2,"));
  ask("report study.isogloss --run 1 --out report.pdf");
  EXPECT_THAT(read_file(at("report.pdf")), testing::StartsWith("%PDF"));
  EXPECT_THAT(run("report study.isogloss --run 1 --out report.doc").errors, HasSubstr(".pdf or .html"));
}

TEST_F(Commands, EvidenceNamesItsFoldAndItsTellingStretches) {
  make_glide_project(at(""), {.speakers_per_class = 3, .seconds = 2});
  const json trained = ask("train study.isogloss --label tune --model knn --folds 2")["predictions"][0];
  const QString command = "evidence study.isogloss --run 1 ";
  const json known =
      ask(command + "--picture --class RISING --recording " + trained["name"].get<std::string>().c_str());
  EXPECT_EQ(known["predicted"], trained["predicted"]);
  EXPECT_EQ(known["fold"], trained["fold"].dump());
  EXPECT_EQ(known["class"], "rising");
  EXPECT_LT(known["telling"][0]["start"], known["telling"][0]["end"]);
  EXPECT_EQ(known["picture"]["weights"][0].size() + 1, known["picture"]["edges_hz"].size());
  write_wav(at("guest.wav"), glides(true, 9, 1, 2), kRate);
  EXPECT_EQ(ask(command + "--file guest.wav")["fold"], nullptr);
  EXPECT_THAT(run(command + "--file guest.wav --class flat").errors, HasSubstr("It has falling and rising"));
  EXPECT_EQ(run(command).status, 2);
}

TEST_F(Commands, FeaturesWritesOneFileARecording) {
  write_wav(at("a/x.wav"), glides(true, 1, 1, 2), kRate);
  write_wav(at("b/x.wav"), glides(true, 2, 1, 1), kRate);
  for (const QString kind : {"logmel", "mfcc", "vad"})
    EXPECT_EQ(ask("features a b --out out --kind " + kind)["written"].size(), 2U);
  EXPECT_THAT(read_file(at("out/x.logmel.npy")), HasSubstr("(80, 87)"));
  EXPECT_THAT(read_file(at("out/x (b).mfcc.npy")), HasSubstr("(13, 47)"));
  EXPECT_THAT(read_file(at("out/x.vad.csv")), testing::MatchesRegex("start,end\n([0-9.]+,[0-9.]+\n)+"));
}

TEST_F(Commands, ExitStatusTellsFailureFromWrongUsage) {
  for (const char* arguments : {"trian p", "train", "train p --label a --model none", "train p --label a --folds 0",
                                "features a --kind x --out o"}) {
    EXPECT_EQ(run(arguments).status, 2) << arguments;
  }
  for (const char* arguments :
       {"list missing.isogloss --json", "import p.isogloss missing --json", "features missing --kind vad --out o"}) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 1) << arguments;
    EXPECT_EQ(outcome.output, "");
    EXPECT_THAT(outcome.errors, HasSubstr("missing"));
  }
  EXPECT_THAT(run("").errors, HasSubstr("no display"));
  EXPECT_EQ(run("--help").status, 0);
}

TEST_F(Commands, TheDemoIsMarkedAsSyntheticAndOverwritesNothing) {
  EXPECT_EQ(ask("demo d.isogloss")["added"], 216);
  const json first = ask("list d.isogloss")[0];
  EXPECT_EQ(first["synthetic"], true);
  EXPECT_EQ(first["fields"]["home town"], "Omaha, United States");
  EXPECT_EQ(run("demo d.isogloss").status, 1);
}

TEST_F(Commands, AnnotationsAndColleagueKeepTheirContract) {
  write_glide_corpus(at("audio"), {.speakers_per_class = 1, .seconds = 1});
  ask("import p.isogloss audio");
  std::filesystem::copy_file(at("p.isogloss"), at("q.isogloss"));
  write("a.csv", "tier,start,end,text\nwords,0.25,9,ʃi\nwords,0,0.25,\ntones,0.5,0.5,H\n");
  EXPECT_THAT(run("annotations import p.isogloss a.csv --recording rising-1-1").errors, HasSubstr("past the end"));
  const json listed = json::parse(R"([{"tier": "words", "start": 0.25, "end": 9, "text": "ʃi"},
                                      {"tier": "tones", "start": 0.5, "end": 0.5, "text": "H"}])");
  EXPECT_EQ(ask("annotations list p.isogloss --recording rising-1-1"), listed);
  ask("annotations export p.isogloss --recording rising-1-1 --out a.TextGrid");
  ask("annotations import p.isogloss a.TextGrid --recording falling-1-1");
  write("b.txt", "0\t1\ta\n2\t1\tb\n");
  EXPECT_EQ(run("annotations import p.isogloss a.csv b.txt --recording falling-1-1").status, 1);
  EXPECT_EQ(ask("annotations list p.isogloss --recording falling-1-1"), listed);
  EXPECT_EQ(run("annotations").status, 2);

  EXPECT_EQ(ask("colleague q.isogloss p.isogloss --dry-run")["new_tiers"], 4);
  EXPECT_EQ(ask("colleague q.isogloss p.isogloss")["new_tiers"], 4);
  EXPECT_EQ(ask("annotations list q.isogloss"), ask("annotations list p.isogloss"));
}

}  // namespace
}  // namespace isogloss::test
