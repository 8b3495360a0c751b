export default function announceSkippedCorpus() {
  if (!process.env.SITESPEC_CORPUS)
    console.log("SITESPEC_CORPUS is not set: the tests that read the corpus are skipped.");
}
