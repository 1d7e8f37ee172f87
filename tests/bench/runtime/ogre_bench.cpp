// The fountain in OGRE's particle system, with no display and with its bounds updates off.
#include <OgreControllerManager.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgreLogManager.h>
#include <OgreMaterialManager.h>
#include <OgreParticleAffector.h>
#include <OgreParticleEmitter.h>
#include <OgreParticleSystem.h>
#include <OgreParticleSystemManager.h>
#include <OgreRoot.h>
#include <OgreSceneManager.h>
#include <OgreSceneNode.h>

#include "fountain.h"

namespace motes::bench {
namespace {

Ogre::ParticleSystem* makeFountain(Ogre::SceneManager& scene) {
  Ogre::ParticleSystem* system = scene.createParticleSystem("fountain", 200000);
  scene.getRootSceneNode()->attachObject(system);
  system->setBoundsAutoUpdated(false);
  Ogre::ParticleEmitter* emitter = system->addEmitter("Point");
  emitter->setEmissionRate(100000 * kTurnover);
  emitter->setDirection(Ogre::Vector3::UNIT_Y);
  emitter->setAngle(Ogre::Degree(20));
  emitter->setParticleVelocity(4, 8);
  emitter->setTimeToLive(1.5F, 2.5F);
  system->addAffector("LinearForce")->setParameter("force_vector", "0 -9.8 0");
  // Motes and the fused loop leave size and colour to drawing, so OGRE gets no affectors for them.
  return system;
}

void update(benchmark::State& state) {
  Ogre::LogManager logs;
  logs.createLog("", true, false, true);
  Ogre::DefaultHardwareBufferManager buffers;
  Ogre::Root root("", "", "");
  Ogre::ControllerManager controllers;
  root.loadPlugin(MOTES_OGRE_PLUGINS "Plugin_ParticleFX");
  Ogre::MaterialManager& materials = Ogre::MaterialManager::getSingleton();
  materials.initialise();
  Ogre::ParticleSystemManager::getSingleton()._initialise();
  // With no render system, a technique can't be compiled.
  for (const bool lit : {true, false}) materials.getDefaultMaterial(lit)->removeAllTechniques();

  Ogre::SceneManager* scene = root.createSceneManager();
  Ogre::ParticleSystem* system = makeFountain(*scene);
  state.SetLabel("motes/update");
  timeFrames(state, [&] { system->_update(kFrame); }, [&] { return system->getNumParticles(); });
  root.destroySceneManager(scene);
}

BENCHMARK(update)->Name("ogre/update")->UseRealTime();

}  // namespace
}  // namespace motes::bench
