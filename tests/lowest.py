"""Print pip constraints that pin each dependency at the lowest version that setup.cfg allows."""

import re
from configparser import ConfigParser

EXTRAS = ("files", "serve", "encoder", "llm")

if __name__ == "__main__":
    config = ConfigParser()
    config.read("setup.cfg", encoding="utf-8")
    extras = config["options.extras_require"]
    declared = "\n".join([config["options"]["install_requires"], *(extras[e] for e in EXTRAS)])
    for name, version in re.findall(r"^([\w.-]+)\S*?>=([\w.]+)", declared, re.MULTILINE):
        print(f"{name}=={version}")
