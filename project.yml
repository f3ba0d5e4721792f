title: "spacy-summ"
description: >-
  Trains, evaluates and packages a summarizer. `spacy project run all` does so offline on a small
  model-written sample. Set `vars.train` and `vars.dev` to use your own task files. The other
  workflows rebuild the shipped weights and the published figures: see docs/training.md.

vars:
  config: "configs/salience.cfg"
  train: "assets/sample/train.jsonl"
  dev: "assets/sample/dev.jsonl"
  steps: 300
  # For the workflow `teach`: a folder of your files, and a model on the server in OPENAI_BASE_URL.
  documents: "documents"
  llm: ""
  lang: "en"
  name: "summarizer"
  version: "0.0.0"
  # The folder of task files that the workflows `shipped` and `papers` read.
  corpora: "corpus"
  weights: "spacy_summ/models/shipped"
  gum_repo: "https://github.com/amir-zeldes/gum"
  scisumm_repo: "https://github.com/WING-NUS/scisumm-corpus"

directories: ["assets/corpora", "corpus", "training", "metrics", "packages"]

assets:
  - dest: "assets/sample/train.jsonl"
    description: "Six model-written articles with summaries"
  - dest: "assets/sample/dev.jsonl"
    description: "Two more"
  - dest: "assets/corpora/gum"
    extra: true
    git: { repo: "${vars.gum_repo}", branch: "master", path: "" }
    description: "Georgetown University's GUM"
  - dest: "assets/corpora/scisumm"
    extra: true
    git: { repo: "${vars.scisumm_repo}", branch: "master", path: "" }
    description: "CL-SciSumm and ScisummNet"
  - dest: "assets/corpora/duc2003"
    extra: true
    description: "DUC 2003: documents and model summaries, from https://duc.nist.gov/data.html"
  - dest: "assets/corpora/duc2004"
    extra: true
    description: "DUC 2004, likewise"
  - dest: "assets/corpora/duc2006"
    extra: true
    description: "DUC 2006, likewise, with its topics file"
  - dest: "assets/corpora/fns"
    extra: true
    description: "The training folder of FNS 2020, from the shared task's organizers"

workflows:
  all: [check, convert, train, evaluate, package]
  teach: [label, compare, learn-labels, package]
  corpora: [convert-gum, convert-scisumm, convert-duc, convert-fns]
  shipped: [check-corpora, ship-salience, ship-sentences, results]
  shipped-parts: [ship-words, ship-relevance, ship-anaphora, ship-entities, ship-discourse, ship-narrative, ship-citations, ship-phrases]
  papers: [paper-lsa, paper-pairwise, paper-entities, paper-reports, paper-runner, paper-related-work]
  rewriter: [train-rewriter, evaluate-rewriter]

commands:
  - name: check
    help: "Stop if a task file is missing or damaged"
    script: ["python -m scripts.assets '${vars.train}' '${vars.dev}'"]

  - name: convert
    help: "Turn the task files into .spacy files"
    script:
      - "python -m spacy_summ.training.convert tasks '${vars.train}' corpus/train.spacy --lang ${vars.lang}"
      - "python -m spacy_summ.training.convert tasks '${vars.dev}' corpus/dev.spacy --lang ${vars.lang}"
    # spaCy would merge two variables side by side into one path.
    deps: ["${vars.train}", "project.yml", "${vars.dev}"]
    outputs: ["corpus/train.spacy", "corpus/dev.spacy"]

  - name: train
    help: "Train the salience model, starting from the shipped weights"
    script:
      - >-
        python -m spacy train ${vars.config} --output training --nlp.lang ${vars.lang}
        --paths.train corpus/train.spacy --paths.dev corpus/dev.spacy
        --training.max_steps ${vars.steps} --training.eval_frequency 100
    deps: ["${vars.config}", "corpus/train.spacy", "corpus/dev.spacy"]
    outputs: ["training/model-best"]

  - name: evaluate
    help: "Score the trained pipeline"
    script: ["python -m spacy evaluate training/model-best corpus/dev.spacy --output metrics/dev.json"]
    deps: ["training/model-best", "corpus/dev.spacy"]
    outputs: ["metrics/dev.json"]

  - name: package
    help: "Make the trained pipeline a package for pip, unless it has learned nothing"
    script:
      - "python -m scripts.check_run training/model-best"
      - "python -m spacy package training/model-best packages --name ${vars.name} --version ${vars.version} --force"
    deps: ["training/model-best"]
    outputs: ["packages/${vars.lang}_${vars.name}-${vars.version}"]

  - name: label
    help: "Have a language model label your documents. A second run pays only for new ones"
    script: ["python -m spacy_summ label '${vars.documents}' corpus/labelled.jsonl --llm '${vars.llm}'"]
    outputs: ["corpus/labelled.jsonl"]
    no_skip: true

  - name: compare
    help: "Train without a fifth of them, and score the shipped weights and then the new ones on that fifth"
    script:
      - "python -m scripts.hold_out corpus/labelled.jsonl corpus/taught.jsonl corpus/held-out.jsonl"
      - >-
        python -m spacy train ${vars.config} --output training/trial --nlp.lang ${vars.lang}
        --paths.train corpus/taught.jsonl --paths.dev corpus/taught.jsonl
        --training.max_steps ${vars.steps} --training.eval_frequency ${vars.steps}
      - "python -m spacy_summ evaluate corpus/held-out.jsonl --output metrics/shipped.json"
      - "python -m spacy_summ evaluate corpus/held-out.jsonl --output metrics/taught.json --model training/trial/model-best"
    deps: ["${vars.config}", "corpus/labelled.jsonl"]
    outputs: ["metrics/shipped.json", "metrics/taught.json"]

  - name: learn-labels
    help: "Train on all of them, starting from the shipped weights"
    script:
      - >-
        python -m spacy train ${vars.config} --output training --nlp.lang ${vars.lang}
        --paths.train corpus/labelled.jsonl --paths.dev corpus/labelled.jsonl
        --training.max_steps ${vars.steps} --training.eval_frequency ${vars.steps}
    deps: ["${vars.config}", "corpus/labelled.jsonl"]
    outputs: ["training/model-best"]

  # These depend on the whole folder, so that the converter can say where to get what is missing.
  - name: convert-gum
    help: "Turn GUM into task files"
    script:
      - "python -m scripts.convert gum assets/corpora/gum corpus/gum-train.jsonl.gz --split train"
      - "python -m scripts.convert gum assets/corpora/gum corpus/gum-dev.jsonl.gz --split dev"
    deps: ["assets/corpora"]
    outputs: ["corpus/gum-train.jsonl.gz", "corpus/gum-dev.jsonl.gz"]

  - name: convert-scisumm
    help: "Turn CL-SciSumm into one task file, with no split"
    script: ["python -m scripts.convert scisumm assets/corpora/scisumm corpus/scisumm.jsonl.gz"]
    deps: ["assets/corpora"]
    outputs: ["corpus/scisumm.jsonl.gz"]

  - name: convert-duc
    help: "Turn DUC 2003, 2004 and 2006 into task files"
    script:
      - "python -m scripts.convert duc assets/corpora/duc2003 corpus/duc2003.jsonl.gz"
      - "python -m scripts.convert duc assets/corpora/duc2004 corpus/duc2004.jsonl.gz"
      - "python -m scripts.convert duc assets/corpora/duc2006 corpus/duc2006.jsonl.gz"
    deps: ["assets/corpora"]
    outputs: ["corpus/duc2003.jsonl.gz", "corpus/duc2004.jsonl.gz", "corpus/duc2006.jsonl.gz"]

  - name: convert-fns
    help: "Turn the FNS reports into a task file"
    script: ["python -m scripts.convert fns assets/corpora/fns corpus/fns-train.jsonl.gz"]
    deps: ["assets/corpora"]
    outputs: ["corpus/fns-train.jsonl.gz"]

  - name: check-corpora
    help: "Stop if a set that the default's weights or figures need is missing or damaged"
    script:
      - >-
        python -m scripts.assets --folder '${vars.corpora}'
        duc2003 duc2006 cnn-train xsum-train news-writers gum-train reviews-train meetings-train
        scisumm-train fns-train points-train
        cnn-test gum-dev newts-test duc2004 multiling meetings-test calls-test threads-test reviews-test

  - name: ship-salience
    help: "Train the default's concept scorer from random weights"
    script: ["python -m scripts.train.salience '${vars.corpora}' ${vars.weights}/salience.bin"]
    deps: &salience_inputs
      - "${vars.corpora}/cnn-train.jsonl.gz"
      - "${vars.corpora}/xsum-train.jsonl.gz"
      - "${vars.corpora}/news-writers.jsonl.gz"
      - "${vars.corpora}/gum-train.jsonl.gz"
      - "${vars.corpora}/duc2003.jsonl.gz"
      - "${vars.corpora}/duc2006.jsonl.gz"
      - "${vars.corpora}/reviews-train.jsonl.gz"
      - "${vars.corpora}/meetings-train.jsonl.gz"
      - "${vars.corpora}/scisumm-train.jsonl.gz"
      - "${vars.corpora}/fns-train.jsonl.gz"
    outputs: ["${vars.weights}/salience.bin"]

  - name: ship-sentences
    help: "Train the default's sentence model, which that scorer helps to teach"
    script: ["python -m scripts.train.sentences '${vars.corpora}' ${vars.weights}/salience.bin"]
    deps: &sentence_inputs
      - "${vars.corpora}/points-train.jsonl.gz"
      - "${vars.corpora}/cnn-train.jsonl.gz"
      - "${vars.corpora}/news-writers.jsonl.gz"
      - "assets/wordings.txt"
    outputs: ["${vars.weights}/salience.bin"]

  - name: key-points
    help: "Score the sentence model in the five folds of points-train, and keep each fold's weights"
    script: ["python -m scripts.train.sentences '${vars.corpora}' metrics/points --folds"]
    deps: *sentence_inputs
    outputs: ["metrics/points/points.json"]

  - name: cross-validate
    help: "Score the concept scorer's recipe on its training sets, in five folds; it trains five times"
    script: ["python -m scripts.train.salience '${vars.corpora}' metrics/folds.json --folds 5"]
    deps: *salience_inputs
    outputs: ["metrics/folds.json"]

  - name: results
    help: "Write the table of docs/results.md"
    script: ["python -m scripts.figures.results '${vars.corpora}' metrics/results.md"]
    deps:
      - "${vars.weights}/salience.bin"
      - "${vars.corpora}/cnn-test.jsonl.gz"
      - "${vars.corpora}/gum-dev.jsonl.gz"
      - "${vars.corpora}/newts-test.jsonl.gz"
      - "${vars.corpora}/duc2004.jsonl.gz"
      - "${vars.corpora}/multiling.jsonl.gz"
      - "${vars.corpora}/meetings-test.jsonl.gz"
      - "${vars.corpora}/calls-test.jsonl.gz"
      - "${vars.corpora}/threads-test.jsonl.gz"
      - "${vars.corpora}/reviews-test.jsonl.gz"
    outputs: ["metrics/results.md"]

  - name: ship-words
    help: "Distil the word vectors; needs the extra `encoder`. Relevance and salience build on them"
    script:
      - "python -m scripts.train.word_vectors ${vars.weights}/words.bin --encoder Xenova/all-MiniLM-L6-v2"
    outputs: ["${vars.weights}/words.bin"]

  - name: ship-relevance
    help: "Learn which sentence answers a query; needs the extra `encoder`"
    script:
      - >-
        python -m scripts.train.relevance '${vars.corpora}' ${vars.weights}/relevance.bin
        --encoder Xenova/all-MiniLM-L6-v2 --folds training/relevance-folds
        --cache training/encoded.sqlite
    deps:
      - "${vars.corpora}/points-train.jsonl.gz"
      - "${vars.corpora}/hops-train.jsonl.gz"
      - "${vars.corpora}/passages-train.jsonl.gz"
      - "${vars.corpora}/xquad-train.jsonl.gz"
      - "${vars.corpora}/duc2006.jsonl.gz"
      - "${vars.corpora}/meetings-train.jsonl.gz"
    outputs: ["${vars.weights}/relevance.bin"]

  - name: ship-anaphora
    help: "Train the built-in resolver"
    script:
      - >-
        python -m scripts.train.anaphora '${vars.corpora}/gum-train.jsonl.gz'
        ${vars.weights}/anaphora.bin --litbank '${vars.corpora}/litbank-coref.tar.gz'
        --gap '${vars.corpora}/gap-dev.jsonl.gz'
    deps:
      - "${vars.corpora}/gum-train.jsonl.gz"
      - "${vars.corpora}/litbank-coref.tar.gz"
      - "${vars.corpora}/gap-dev.jsonl.gz"
    outputs: ["${vars.weights}/anaphora.bin"]

  - name: ship-entities
    help: "Train the entity weights and the coherence score"
    script: ["python -m scripts.train.entities '${vars.corpora}/duc2003.jsonl.gz' ${vars.weights}/entities.bin"]
    deps: ["${vars.corpora}/duc2003.jsonl.gz"]
    outputs: ["${vars.weights}/entities.bin"]

  - name: ship-discourse
    help: "Train the discourse parser"
    script:
      - >-
        python -m scripts.train.discourse configs/discourse.cfg
        '${vars.corpora}/gum-train.jsonl.gz' ${vars.weights}/discourse.bin
    deps: ["configs/discourse.cfg", "${vars.corpora}/gum-train.jsonl.gz"]
    outputs: ["${vars.weights}/discourse.bin"]

  - name: ship-narrative
    help: "Learn which passages of a report matter"
    script:
      - "python -m scripts.train.narrative '${vars.corpora}/fns-train.jsonl.gz' ${vars.weights}/narrative.bin"
    deps: ["${vars.corpora}/fns-train.jsonl.gz"]
    outputs: ["${vars.weights}/narrative.bin"]

  - name: ship-citations
    help: "Train the scorer of a paper's sentences"
    script:
      - "python -m scripts.train.citations '${vars.corpora}/scisumm-train.jsonl.gz' ${vars.weights}/citations.bin"
    deps: ["${vars.corpora}/scisumm-train.jsonl.gz"]
    outputs: ["${vars.weights}/citations.bin"]

  - name: ship-phrases
    help: "Train the finder of noun phrases, from the tags of en_core_web_sm"
    script:
      - >-
        python -m scripts.train.phrases '${vars.corpora}/cnn-train.jsonl.gz'
        '${vars.corpora}/scisumm-train.jsonl.gz' '${vars.corpora}/xsum-train.jsonl.gz'
        ${vars.weights}/phrases.bin
    deps:
      - "${vars.corpora}/cnn-train.jsonl.gz"
      - "${vars.corpora}/scisumm-train.jsonl.gz"
      - "${vars.corpora}/xsum-train.jsonl.gz"
    outputs: ["${vars.weights}/phrases.bin"]

  - name: paper-lsa
    help: "Steinberger et al.: LSA with and without anaphora"
    script:
      - "python -m scripts.figures.lsa '${vars.corpora}/gum-dev.jsonl.gz' --output metrics/paper-lsa.json"
    deps: ["${vars.corpora}/gum-dev.jsonl.gz"]
    outputs: ["metrics/paper-lsa.json"]

  - name: paper-pairwise
    help: "Alguliev et al.: the pairwise program at 665 bytes"
    script:
      - >-
        python -m spacy_summ evaluate '${vars.corpora}/duc2004.jsonl.gz'
        --method pairwise,centroid,lexrank --bytes 665 --output metrics/paper-pairwise.json
    deps: ["${vars.corpora}/duc2004.jsonl.gz"]
    outputs: ["metrics/paper-pairwise.json"]

  - name: paper-entities
    help: "Wang et al.: the local and the global model"
    script:
      - >-
        python -m spacy_summ evaluate '${vars.corpora}/duc2004.jsonl.gz' --model en_core_web_sm
        --method entity-path,entity-global,coverage,lead --measures coherence,redundancy
        --output metrics/paper-entities.json
    deps: ["${vars.corpora}/duc2004.jsonl.gz"]
    outputs: ["metrics/paper-entities.json"]

  - name: paper-reports
    help: "Litvak et al.: the method `report`, with their clustering measures"
    script:
      - >-
        python -m spacy_summ evaluate '${vars.corpora}/fns-test.jsonl.gz' --method lead,report
        --words 1000 --whole-references --clusters 3 --output metrics/paper-reports.json
    deps: ["${vars.corpora}/fns-test.jsonl.gz"]
    outputs: ["metrics/paper-reports.json"]

  - name: paper-runner
    help: "Litvak et al.: RUNNER's four variants"
    script:
      - "python benchmarks/discourse.py variants '${vars.corpora}' --output metrics/runner.jsonl"
      - >-
        python -m spacy_summ evaluate '${vars.corpora}/fns-test.jsonl.gz' --summaries metrics/runner.jsonl
        --words 1000 --whole-references --output metrics/paper-runner.json
    deps: ["${vars.corpora}/fns-test.jsonl.gz"]
    outputs: ["metrics/paper-runner.json"]

  - name: paper-related-work
    help: "AbuRa'ed and Saggion: the scorers and baselines, with and without topic order"
    script:
      - >-
        python -m scripts.figures.related_work '${vars.corpora}/relwork-test.jsonl.gz' --prefix acl:
        --output metrics/paper-related-work.json
    deps: ["${vars.corpora}/relwork-test.jsonl.gz"]
    outputs: ["metrics/paper-related-work.json"]

  - name: train-rewriter
    help: "Fine-tune a small T5 to write citation sentences; needs the transformers extra"
    script:
      - >-
        python -m scripts.train.rewriting '${vars.corpora}/scisumm-train.jsonl.gz'
        '${vars.corpora}/relwork-train.jsonl.gz' training/rewriter
        --exclude '${vars.corpora}/relwork-test.jsonl.gz' --exclude '${vars.corpora}/scisumm-test.jsonl.gz'
    deps:
      - "${vars.corpora}/scisumm-train.jsonl.gz"
      - "${vars.corpora}/relwork-train.jsonl.gz"
      - "${vars.corpora}/scisumm-test.jsonl.gz"
      - "${vars.corpora}/relwork-test.jsonl.gz"
    outputs: ["training/rewriter"]

  - name: evaluate-rewriter
    help: "Compare its drafts with those of the rules"
    script:
      - >-
        python -m scripts.figures.related_work '${vars.corpora}/relwork-test.jsonl.gz' --prefix acl:
        --first 12 --no-baselines --rewriter training/rewriter
        --output metrics/rewriter.json
    deps: ["training/rewriter", "${vars.corpora}/relwork-test.jsonl.gz"]
    outputs: ["metrics/rewriter.json"]
