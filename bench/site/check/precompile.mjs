// Run by Node in the runtime's folder. It replaces the modules that every visit imports with their bytecode,
// which only the browser's own version of Python can write. Compiling them was half of the page's start-up.

import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
const python = await loadPyodide();
python.mountNodeFS("/runtime", ".");
python.runPython(`
import importlib.util, marshal, pathlib, site, sys, zipfile

zipfile.ZipFile("/runtime/libraries.zip").extractall(site.getsitepackages()[0])
import chardet, csv, dataclasses, gzip, hashlib, importlib.metadata, importlib.resources, json
import numpy.random, shlex, statistics, tempfile, uuid, xml.etree.ElementTree

imported = {name.replace(".", "/") + end for name in sys.modules for end in (".py", "/__init__.py")}
for path in pathlib.Path("/runtime").glob("*.zip"):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(path.with_suffix(".new"), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name in imported:
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    path.with_suffix(".new").replace(path)
`);
