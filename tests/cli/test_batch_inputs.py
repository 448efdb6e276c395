"""A batch knows the files that its controller opens, and the cluster that runs it."""
import signal

from program import ProgramTest, compile_plugin, wait_until

SCENARIO = "robots: [{controller: %s}]\ntask: {reach: {goal: [1, 0]}}\nduration: 4\n"
SCRIPT = """import pathlib, simrob, helper
log = pathlib.Path("log.txt")
log.write_text(log.read_text() + "again" if log.exists() else "")
def step(robot):
    simrob.Send_Command(robot, simrob.turn(helper.gain(), 0))
"""
HELPER = "def gain():\n    return float(open('data/gain.txt').read())\n"
PLUGIN = """#include <fcntl.h>
#include <unistd.h>
#include <cstdio>
#include <fstream>
#include <simrob/controller.hpp>
struct Reader {
    simrob::Status step(simrob::Robot& robot) {
        char text[9] = "";
        READ;
        simrob::Send_Command(robot, simrob::turn(std::atof(text), 0));
        return simrob::Status::running;
    }
};
SIMROB_CONTROLLER(Reader, "Reads its speed")
"""
WAYS_TO_READ = ('std::ifstream("data/gain.txt") >> text',
                'FILE* file = fopen("data/gain.txt", "r"); fgets(text, 9, file); fclose(file)',
                'int file = open("data/gain.txt", O_RDONLY); read(file, text, 8); close(file)')


class BatchInputs(ProgramTest):
    def check_change_is_noticed(self, controller, changed="data/gain.txt", text="0.6"):
        self.write("data/gain.txt", "0")
        (self.folder / "r.db").unlink(missing_ok=True)
        batch = ("batch", self.write("s.yaml", SCENARIO % controller), "--out", "r.db", "-j", "1", "--seeds")
        self.simrob(*batch, "1..2")
        self.simrob(*batch, "1..3")
        self.write(changed, text)
        self.assertIn(changed, self.simrob(*batch, "1..3", status=2).stderr)

    def test_a_scripts_data_and_modules_count_but_not_its_own_log(self):
        self.write("helper.py", HELPER)
        self.check_change_is_noticed(self.write("my.py", SCRIPT))
        self.check_change_is_noticed("my.py", "helper.py", HELPER + "# mended")

    def test_a_file_that_was_missing_counts(self):
        self.write("helper.py", HELPER.replace("gain.txt", "forgotten.txt"))
        self.check_change_is_noticed(self.write("my.py", SCRIPT), "data/forgotten.txt")

    def test_a_plugins_data_counts(self):
        for way in WAYS_TO_READ:
            with self.subTest(way):
                compile_plugin(self.folder / self.write("my.cpp", PLUGIN.replace("READ", way)), self.folder / "my.so")
                self.check_change_is_noticed("my.so")

    def test_a_job_is_sought_on_the_cluster_that_took_it(self):
        self.write("bin/sbatch", "#!/bin/sh\necho 'sbatch: a warning' >&2; echo '4242;other'")
        self.write("bin/squeue", '#!/bin/sh\ncase "$*" in *--clusters=other*) printf "CLUSTER: other\\n4242_0\\n" ;; '
                                 "*) echo Invalid job id >&2; exit 1 ;; esac")
        for program in (self.folder / "bin").iterdir():
            program.chmod(0o755)
        self.environment["PATH"] = f"{self.folder}/bin:{self.environment['PATH']}"
        for _ in ("submits", "waits again"):
            batch = self.start("batch", "parking", "--seeds", "1..4", "--slurm", "--out", "r.db")
            wait_until(lambda: "job 4242: 1 of its tasks left" in self.read("err"))
            batch.send_signal(signal.SIGINT)
            batch.wait()
            self.assertIn("scancel --clusters=other 4242", self.read("err").replace("'", ""))
            self.assertTrue((self.folder / "r.db.shards/0.db").exists())
